variable "shelf_id" {
  type = number
}

variable "isbn" {
  type = string
}

data "library_shelf_book" "example" {
  shelf_id = var.shelf_id
  isbn     = var.isbn
}
