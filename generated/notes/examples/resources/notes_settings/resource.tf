resource "notes_settings" "example" {
  trash_days = 1
}
