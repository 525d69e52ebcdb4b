<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>@BOOT@</version>
    <relativePath/>
  </parent>

  <groupId>example</groupId>
  <artifactId>plain</artifactId>
  <version>1</version>

  <properties>
    <java.version>25</java.version>
  </properties>

  <repositories>
    <repository>
      <id>packaged</id>
      <url>@REPOSITORY@</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>io.github.dynamicscheduler</groupId>
      <artifactId>dynamic-scheduler-core</artifactId>
      <version>@VERSION@</version>
    </dependency>
  </dependencies>
</project>
