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
      Content-Length:
      - '0'
      Idempotency-Key:
      - 7885a971-f75c-47fa-9a7a-36fa1847dd77
      User-Agent:
      - python-requests/2.34.2
    method: POST
    uri: https://api.billing.test/v1/exports
  response:
    body:
      string: ''
    headers:
      content-length:
      - '0'
      date:
      - Thu, 01 Oct 2026 09:00:00 GMT
      location:
      - /v1/exports/1
    status:
      code: 202
      message: Accepted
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
    uri: https://api.billing.test/v1/exports/1
  response:
    body:
      string: '{"id": 1, "state": "done", "url": "https://files.billing.test/exports/1.csv?expires=1790846100&signature=made-up-secret-004",
        "bytes": 247, "rows": 5}'
    headers:
      content-length:
      - '150'
      content-type:
      - application/json
      date:
      - Thu, 01 Oct 2026 09:00:00 GMT
    status:
      code: 200
      message: OK
- request:
    body: null
    headers:
      Accept:
      - '*/*'
      Accept-Encoding:
      - gzip
      Connection:
      - keep-alive
      User-Agent:
      - python-requests/2.34.2
    method: GET
    uri: https://files.billing.test/exports/1.csv?expires=1790846100&signature=made-up-secret-004
  response:
    body:
      string: 'id,customer,amount_cents,updated_at

        1,Kite & Kayak,24000,2026-10-01T05:00:00Z

        2,Fjord Foods,16800,2026-09-13T11:00:00Z

        3,Kite & Kayak,61400,2026-09-11T14:00:00Z

        4,O''Fallon Books,1200,2026-09-28T22:00:00Z

        5,"Birch, Moss",67000,2026-09-12T04:00:00Z

        '
    headers:
      content-length:
      - '247'
      content-type:
      - text/csv; charset=utf-8
      date:
      - Thu, 01 Oct 2026 09:00:00 GMT
    status:
      code: 200
      message: OK
version: 1
