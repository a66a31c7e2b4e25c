# A whole cluster on one machine, to try it out and to copy from. See docs/guide/cluster.md.
#   POSTGRES_PASSWORD=... docker compose -f deploy/cluster.compose.yaml up
# Only the load balancer is published. OpenSearch runs without its security plugin, so it must stay
# on this private network.
name: recollect-cluster

x-server: &server
  build: ..
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    RECOLLECT_DATABASE_URL: jdbc:postgresql://postgres:5432/recollect?user=recollect
    RECOLLECT_DATABASE_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    RECOLLECT_OPENSEARCH_URL: http://search-1:9200,http://search-2:9200,http://search-3:9200
    RECOLLECT_SERVER_BEHIND_PROXY: "true"
    RECOLLECT_SERVER_ALLOWED_HOSTS: ${RECOLLECT_SERVER_ALLOWED_HOSTS:-}

# Three nodes, so that the remaining two still have a majority when one is lost.
x-search: &search
  image: opensearchproject/opensearch:3.5.0
  restart: unless-stopped
  ulimits:
    nofile: 65536

x-search-settings: &search-settings
  cluster.name: recollect
  discovery.seed_hosts: search-1,search-2,search-3
  cluster.initial_cluster_manager_nodes: search-1,search-2,search-3
  DISABLE_INSTALL_DEMO_CONFIG: "true"
  DISABLE_SECURITY_PLUGIN: "true"
  OPENSEARCH_JAVA_OPTS: -Xms1g -Xmx1g

services:
  balancer:
    image: haproxy:3.2
    restart: unless-stopped
    ports:
      - "8107:8107"
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
  server-1: *server
  server-2: *server
  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: recollect
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "recollect"]
      interval: 5s
    volumes:
      - postgres:/var/lib/postgresql
  search-1:
    <<: *search
    environment: { <<: *search-settings, node.name: search-1 }
    volumes: ["search-1:/usr/share/opensearch/data"]
  search-2:
    <<: *search
    environment: { <<: *search-settings, node.name: search-2 }
    volumes: ["search-2:/usr/share/opensearch/data"]
  search-3:
    <<: *search
    environment: { <<: *search-settings, node.name: search-3 }
    volumes: ["search-3:/usr/share/opensearch/data"]

volumes:
  postgres:
  search-1:
  search-2:
  search-3:
