# Puts TLS on the gateway's published port.
services:
  gateway:
    volumes:
      - ./deploy/gateway/tls.conf:/etc/showring/listen.conf:ro
      - ${GATEWAY_CERT:?set it in .env}:/etc/showring/cert.pem:ro
      - ${GATEWAY_KEY:?set it in .env}:/etc/showring/key.pem:ro
