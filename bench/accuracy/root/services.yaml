web:
  port: 443
  from: 0.0.0.0/0
billing:
  port: 8081
  from: 10.0.0.0/16
