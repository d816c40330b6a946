variable "shelf_id" {
  type = number
}

data "library_shelf_books" "example" {
  shelf_id = var.shelf_id
}
