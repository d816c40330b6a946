resource "portal_api" "example" {
  api_id = "example"
  title  = "example"
  route = {
    example = {
      path     = "example"
      upstream = "example"
    }
  }
}
