action "firewall_policy_activate" "example" {
  config {
    policy_id = "example"
    version   = "1"
  }
}
