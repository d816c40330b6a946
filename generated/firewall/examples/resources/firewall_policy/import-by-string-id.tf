import {
  to = firewall_policy.example
  id = "1"
}
