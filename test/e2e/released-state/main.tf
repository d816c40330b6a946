resource "mq_queue" "made" {
  name     = "jobs"
  topic    = "builds"
  password = "made-up-hidden"
  api_key  = "made-up-masked"
  labels   = { team = "ci", tier = "gold" }
  readers  = [{ login = "zoe", role = "admin" }, { login = "abe" }]
}

resource "mq_queue" "imported" {
  name    = "mail"
  readers = [{ login = "kim" }, { login = "lou" }]
}
