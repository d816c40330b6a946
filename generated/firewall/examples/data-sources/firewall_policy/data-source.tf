data "firewall_policy" "example" {
  id = 1
}
