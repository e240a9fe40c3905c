connections:
  your_api_default:
    conn_type: http
    host: api.billing.test
    login: made-up-login-0
    password: made-up-secret-001
    schema: https
interactions:
- request:
    body: grant_type=client_credentials
    headers:
      Accept:
      - '*/*'
      Accept-Encoding:
      - gzip, deflate
      Authorization:
      - Basic made-up-secret-002
      Connection:
      - keep-alive
      Content-Length:
      - '29'
      Content-Type:
      - application/x-www-form-urlencoded
      User-Agent:
      - python-requests/2.34.2
    method: POST
    uri: https://api.billing.test/oauth/token
  response:
    body:
      string: '{"access_token": "made-up-secret-003", "token_type": "Bearer", "expires_in":
        3600, "scope": "invoices:read"}'
    headers:
      cache-control:
      - no-store
      content-length:
      - '108'
      content-type:
      - application/json
      date:
      - Thu, 01 Oct 2026 09:00:00 GMT
      pragma:
      - no-cache
    status:
      code: 200
      message: OK
- request:
    body: null
    headers:
      Accept:
      - '*/*'
      Accept-Encoding:
      - gzip, deflate
      Authorization:
      - Bearer made-up-secret-003
      Connection:
      - keep-alive
      User-Agent:
      - python-requests/2.34.2
    method: GET
    uri: https://api.billing.test/v1/invoices?limit=2
  response:
    body:
      string: '[{"id": 1, "customer": "Kite & Kayak", "amount_cents": 24000, "updated_at":
        "2026-10-01T05:00:00Z", "deleted": false}, {"id": 2, "customer": "Fjord Foods",
        "amount_cents": 16800, "updated_at": "2026-09-13T11:00:00Z", "deleted": false}]'
    headers:
      content-length:
      - '235'
      content-type:
      - application/json
      date:
      - Thu, 01 Oct 2026 09:00:00 GMT
      link:
      - <https://api.billing.test/v1/invoices?limit=2>; rel="first", <https://api.billing.test/v1/invoices?limit=2&after_id=2>;
        rel="next"
    status:
      code: 200
      message: OK
- request:
    body: null
    headers:
      Accept:
      - '*/*'
      Accept-Encoding:
      - gzip, deflate
      Authorization:
      - Bearer made-up-secret-003
      Connection:
      - keep-alive
      User-Agent:
      - python-requests/2.34.2
    method: GET
    uri: https://api.billing.test/v1/invoices?limit=2&after_id=2
  response:
    body:
      string: '[{"id": 3, "customer": "Kite & Kayak", "amount_cents": 61400, "updated_at":
        "2026-09-11T14:00:00Z", "deleted": false}, {"id": 4, "customer": "O''Fallon
        Books", "amount_cents": 1200, "updated_at": "2026-09-28T22:00:00Z", "deleted":
        false}]'
    headers:
      content-length:
      - '237'
      content-type:
      - application/json
      date:
      - Thu, 01 Oct 2026 09:00:00 GMT
      link:
      - <https://api.billing.test/v1/invoices?limit=2>; rel="first", <https://api.billing.test/v1/invoices?limit=2&after_id=4>;
        rel="next"
    status:
      code: 200
      message: OK
- request:
    body: null
    headers:
      Accept:
      - '*/*'
      Accept-Encoding:
      - gzip, deflate
      Authorization:
      - Bearer made-up-secret-003
      Connection:
      - keep-alive
      User-Agent:
      - python-requests/2.34.2
    method: GET
    uri: https://api.billing.test/v1/invoices?limit=2&after_id=4
  response:
    body:
      string: '[{"id": 5, "customer": "Birch, Moss", "amount_cents": 67000, "updated_at":
        "2026-09-12T04:00:00Z", "deleted": false}]'
    headers:
      content-length:
      - '117'
      content-type:
      - application/json
      date:
      - Thu, 01 Oct 2026 09:00:00 GMT
      link:
      - <https://api.billing.test/v1/invoices?limit=2>; rel="first"
    status:
      code: 200
      message: OK
version: 1
