import {
  to = portal_api.example
  id = "example"
}
