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
  <artifactId>full</artifactId>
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
      <artifactId>dynamic-scheduler-spring-boot-starter</artifactId>
      <version>@VERSION@</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-data-jpa</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-security</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-actuator</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-flyway</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
    </dependency>
  </dependencies>
</project>
