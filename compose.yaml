# One team server. `docker compose logs recollect` shows the first admin token. See docs/guide/team.md.
services:
  recollect:
    build: .
    restart: unless-stopped
    ports:
      - "8107:8107"
    environment:
      RECOLLECT_SERVER_ALLOWED_HOSTS: ${RECOLLECT_SERVER_ALLOWED_HOSTS:-}
      # To migrate a file, mount it below and name it here:
      # SOLVED_ISSUES_PATH: /import/SOLVED-ISSUES.md
    volumes:
      - data:/data
      # - ./SOLVED-ISSUES.md:/import/SOLVED-ISSUES.md:ro

volumes:
  data:
