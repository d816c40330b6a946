data "portal_api" "example" {
  api_id = "example"
}
