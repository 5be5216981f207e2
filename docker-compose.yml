# A Neo4j for kg, reachable from this machine only. See docs/database.md.
services:
  neo4j:
    image: neo4j:5.26-community
    ports:
      - "127.0.0.1:${KG_BOLT_PORT:-7687}:7687"
      - "127.0.0.1:${KG_HTTP_PORT:-7474}:7474"
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 or more characters}"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_dbms_security_http__access__control__allow__origin: "http://127.0.0.1:${KG_HTTP_PORT:-7474}"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; img-src 'self' data:;
        style-src 'self' 'unsafe-inline'; font-src 'self' data:; base-uri 'none';
        object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:${KG_BOLT_PORT:-7687} ws://localhost:${KG_BOLT_PORT:-7687}
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD-SHELL", "wget -q --spider http://127.0.0.1:7474"]
      interval: 3s
      retries: 60

volumes:
  data:
