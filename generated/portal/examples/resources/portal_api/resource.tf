resource "portal_api" "example" {
  api_id = "example"
  title  = "example"
}
