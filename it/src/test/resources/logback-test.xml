<?xml version="1.0" encoding="UTF-8"?>
<!-- Spring Boot puts Logback on the test class path, where it would print every library's debug lines. -->
<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level %logger: %message%n</pattern>
    </encoder>
  </appender>
  <root level="WARN">
    <appender-ref ref="console" />
  </root>
</configuration>
