# From the repository's root: TTTD_DOMAIN=ttt.example.org docker compose -f docs/compose-domain.yml up -d
name: tttd

services:
  tttd:
    build: ..
    # Published ports go past a firewall, so 8080 is not among them. Port 80 only redirects.
    # They are IPv4's, as over IPv6 Docker may show every visitor as one private address.
    ports:
      - "0.0.0.0:80:80"
      - "0.0.0.0:443:443"
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 80
    environment:
      TTTD_DOMAIN: ${TTTD_DOMAIN:?set it to your domain}
    volumes:
      - data:/data
    read_only: true
    restart: unless-stopped

volumes:
  data:
