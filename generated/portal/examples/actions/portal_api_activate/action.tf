action "portal_api_activate" "example" {
  config {
    api_id  = "example"
    version = "1"
  }
}
