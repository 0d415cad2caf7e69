services:
  tttd:
    build: .
    ports:
      - "8080:8080"
    environment:
      # The address that guests use, such as http://192.168.1.20:8080. A container cannot find it out.
      TTTD_PUBLIC_URL: ${TTTD_PUBLIC_URL:-}
    volumes:
      - data:/data
    read_only: true
    restart: unless-stopped

volumes:
  data:
