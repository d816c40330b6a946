resource "firewall_policy" "example" {
  name = "example"
}
