<!-- The log of a child JVM. Messages are truncated, because some jobs throw exceptions with very long ones. -->
<configuration>
  <appender name="err" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %level [%thread] %.-300msg %.-300ex{3}%nopex%n</pattern>
    </encoder>
  </appender>
  <root level="INFO">
    <appender-ref ref="err"/>
  </root>
</configuration>
