resource "directory_policy" "example" {
  name = "example"
  quotas = {
    example = {
      limit = 10
    }
  }
}
