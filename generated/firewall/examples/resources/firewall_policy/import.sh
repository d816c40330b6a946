terraform import firewall_policy.example '1'
