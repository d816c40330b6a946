variable "content" {
  type = string
}

resource "storage_file" "example" {
  name    = "example"
  content = var.content
  attachments = [
    {
      name = "example"
      text = "example"
    },
  ]
}
