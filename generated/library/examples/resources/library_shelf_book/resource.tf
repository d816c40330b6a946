variable "shelf_id" {
  type = number
}

variable "isbn" {
  type = string
}

resource "library_shelf_book" "example" {
  shelf_id = var.shelf_id
  isbn     = var.isbn
  title    = "example"
}
