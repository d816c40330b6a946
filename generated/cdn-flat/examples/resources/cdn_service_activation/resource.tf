variable "statement" {
  type = string
}

resource "cdn_service" "example" {
  name = "example"
}

resource "cdn_service_condition" "example" {
  service_id = cdn_service.example.id
  name       = "example"
  statement  = var.statement
}

resource "cdn_service_activation" "example" {
  service_id = cdn_service.example.id
  components = [cdn_service_condition.example.revision]
}
