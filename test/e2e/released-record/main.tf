resource "books_ledger" "main" {
  api_version = "v2"
  attributes  = { title = "Cash", note = "petty", type = "daily", password = "made-up-hidden" }
}

resource "books_hive_frames_frame" "main" {
  api_version = "v2"
  region      = jsonencode("north")
  port        = { integer = 8080 }
  wood        = "pine"
  depends_on  = [books_ledger.main]
}

resource "books_frame_cell" "main" {
  api_version    = "v2"
  frame_id       = books_hive_frames_frame.main.id
  frame_id_value = books_hive_frames_frame.main.id
  label          = "first"
}

resource "books_payment" "main" {
  api_version = "v2"
  amount      = 5
  depends_on  = [books_frame_cell.main]
}
