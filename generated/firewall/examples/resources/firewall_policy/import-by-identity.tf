import {
  to = firewall_policy.example
  identity = {
    id = 1
  }
}
