import {
  to = portal_api.example
  identity = {
    api_id = "example"
  }
}
