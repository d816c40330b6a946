variable "shelf_id" {
  type = number
}

list "library_shelf_book" "example" {
  provider = library

  config {
    shelf_id = var.shelf_id
  }
}
