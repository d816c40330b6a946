variable "notebook_id" {
  type = number
}

resource "notes_notebook_note" "example" {
  notebook_id = var.notebook_id
  slug        = "example"
  title       = "example"
}
