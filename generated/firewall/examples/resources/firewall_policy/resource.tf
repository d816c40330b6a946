resource "firewall_policy" "example" {
  name = "example"
  rule = {
    example = {
      path   = "example"
      action = "allow"
    }
  }
}
