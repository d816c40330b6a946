resource "cdn_service" "example" {
  name = "example"
  acl = {
    example = {}
  }
  backend = {
    example = {
      address = "www.example.com"
    }
  }
  dictionary = {
    example = {}
  }
  domain = {
    "www.example.com" = {}
  }
}
