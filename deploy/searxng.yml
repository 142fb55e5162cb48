use_default_settings: true
search:
  formats: [html, json]
server:
  # It would allow the workers four searches an hour.
  limiter: false
