variable "service_id" {
  type = string
}

variable "dictionary_id" {
  type = string
}

variable "key" {
  type = string
}

resource "cdn_service_dictionary_item" "example" {
  service_id    = var.service_id
  dictionary_id = var.dictionary_id
  key           = var.key
  value         = "example"
}
