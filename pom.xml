<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd"
         child.project.url.inherit.append.path="false">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.github.dynamicscheduler</groupId>
  <artifactId>dynamic-scheduler-parent</artifactId>
  <version>0.2.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Dynamic Scheduler</name>
  <description>Scheduled tasks for Spring that change while the application runs.</description>

  <url>https://github.com/dynamicscheduler/dynamic-scheduler</url>

  <developers>
    <developer>
      <name>The Dynamic Scheduler maintainers</name>
    </developer>
  </developers>

  <scm child.scm.connection.inherit.append.path="false" child.scm.url.inherit.append.path="false">
    <connection>scm:git:https://github.com/dynamicscheduler/dynamic-scheduler.git</connection>
    <url>https://github.com/dynamicscheduler/dynamic-scheduler</url>
  </scm>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>dynamic-scheduler-core</module>
    <module>dynamic-scheduler-spring-boot-starter</module>
    <module>dynamic-scheduler-sample</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
    <spring-boot.version>4.2.1</spring-boot.version>
    <!-- Tests that hang fail the build after this many seconds, with a dump of their threads. -->
    <surefire.timeout>900</surefire.timeout>
    <!-- Lets "-pl dynamic-scheduler-sample -am spring-boot:run" pass over the libraries. -->
    <spring-boot.run.skip>true</spring-boot.run.skip>
    <!-- The libraries' POMs are flattened, so they are all that is published. -->
    <maven.deploy.skip>true</maven.deploy.skip>
    <error-prone.options>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode</error-prone.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.5.1</version>
      </dependency>
      <dependency>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-dependencies</artifactId>
        <version>${spring-boot.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-test</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <!-- Gives a module's tests the fixtures that they share, with no test jar to publish. -->
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>build-helper-maven-plugin</artifactId>
          <version>3.9.1</version>
          <executions>
            <execution>
              <goals>
                <goal>add-test-source</goal>
              </goals>
              <configuration>
                <sources>
                  <source>../dynamic-scheduler-core/src/fixtures/java</source>
                </sources>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.5.0</version>
          <executions>
            <execution>
              <goals>
                <goal>jar-no-fork</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <version>3.12.0</version>
          <configuration>
            <doclint>all,-missing</doclint>
            <quiet>true</quiet>
            <detectOfflineLinks>false</detectOfflineLinks>
            <!-- These are public only because other packages of the library use them. -->
            <excludePackageNames>*.cron:*.rules:*.text:*.engine.*:*.store.model:*.store.codec:*.store.jdbc.*:*.adoption:*.config.*:*.diagnostics:*.jobs:*.source:*.view</excludePackageNames>
          </configuration>
          <executions>
            <execution>
              <goals>
                <goal>jar</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>flatten-maven-plugin</artifactId>
          <version>1.10.2</version>
          <configuration>
            <flattenMode>ossrh</flattenMode>
            <outputDirectory>${project.build.directory}</outputDirectory>
          </configuration>
          <executions>
            <execution>
              <phase>package</phase>
              <goals>
                <goal>flatten</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.7.0</version>
          <configuration>
            <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
            <redirectTestOutputToFile>true</redirectTestOutputToFile>
            <!-- The default is the file system's order, which differs between machines. -->
            <runOrder>alphabetical</runOrder>
            <!-- Tests are short-lived, so the optimising compiler costs more than it returns. -->
            <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <requireJavaVersion>
                  <version>[25,)</version>
                  <message>This build requires Java 25 or later, but Maven runs on Java ${java.version}. Set JAVA_HOME to a JDK 25.</message>
                </requireJavaVersion>
                <requireMavenVersion>
                  <version>[3.10,)</version>
                  <message>This build requires Maven 3.10 or later, but this is Maven ${maven.version}. Run ./mvnw, which downloads it.</message>
                </requireMavenVersion>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <parameters>true</parameters>
          <compilerArgs>
            <arg>-XDcompilePolicy=simple</arg>
            <arg>--should-stop=ifError=FLOW</arg>
            <arg>${error-prone.options}</arg>
          </compilerArgs>
          <annotationProcessorPaths>
            <path>
              <groupId>com.google.errorprone</groupId>
              <artifactId>error_prone_core</artifactId>
              <version>2.54.0</version>
            </path>
            <path>
              <groupId>com.uber.nullaway</groupId>
              <artifactId>nullaway</artifactId>
              <version>0.14.4</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>${error-prone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.github.dynamicscheduler -XepOpt:NullAway:JSpecifyMode=true -XepOpt:NullAway:CustomContractAnnotations=org.springframework.lang.Contract</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>${error-prone.options} -Xep:NullAway:OFF -XepOpt:NullAway:OnlyNullMarked=true</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.12.0</version>
        <configuration>
          <java>
            <includes>
              <include>src/**/*.java</include>
              <include>.ci/apps/**/*.java</include>
            </includes>
            <palantirJavaFormat>
              <version>2.103.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <version>${spring-boot.version}</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Fails on a change to the API of release 0.1.0. Pass -Dreleased.jars="$(.ci/released-jars)". -->
      <id>compatibility</id>
      <activation>
        <property>
          <name>released.jars</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>0.27.0</version>
            <configuration>
              <!-- Only the published modules have an API. -->
              <skip>${maven.deploy.skip}</skip>
              <oldVersion>
                <file>
                  <path>${released.jars}/${project.artifactId}-0.1.0.jar</path>
                </file>
              </oldVersion>
              <parameter>
                <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
                <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
                <onlyModified>true</onlyModified>
                <!-- Old signatures name internal types that no longer exist. -->
                <ignoreMissingClassesByRegularExpressions>
                  <expression>io\.github\.dynamicscheduler\..*</expression>
                </ignoreMissingClassesByRegularExpressions>
                <includeExclusively>true</includeExclusively>
                <includes>
                  <include>io.github.dynamicscheduler</include>
                  <include>io.github.dynamicscheduler.engine</include>
                  <include>io.github.dynamicscheduler.monitor</include>
                  <include>io.github.dynamicscheduler.testing</include>
                  <include>io.github.dynamicscheduler.store.Store</include>
                  <include>io.github.dynamicscheduler.store.jdbc</include>
                  <include>io.github.dynamicscheduler.store.memory</include>
                  <include>io.github.dynamicscheduler.boot</include>
                  <include>io.github.dynamicscheduler.boot.actuate</include>
                  <include>io.github.dynamicscheduler.boot.web</include>
                </includes>
                <!-- The intended breaks. The manual shows none of them, and the changelog has their upgrade steps. -->
                <excludes>
                  <!-- Now internal. -->
                  <exclude>io.github.dynamicscheduler.Schedule*#nextEpochMilli(long)</exclude>
                  <exclude>io.github.dynamicscheduler.engine.Stepper</exclude>
                  <!-- Moved to the root package. -->
                  <exclude>io.github.dynamicscheduler.engine.JobHandler</exclude>
                  <exclude>io.github.dynamicscheduler.engine.JobInterceptor</exclude>
                  <exclude>io.github.dynamicscheduler.engine.DynamicScheduler#registerJob(java.lang.String,io.github.dynamicscheduler.engine.JobHandler)</exclude>
                  <exclude>io.github.dynamicscheduler.engine.DynamicScheduler#registerWindowJob(java.lang.String,io.github.dynamicscheduler.engine.JobHandler,io.github.dynamicscheduler.engine.JobHandler)</exclude>
                  <exclude>io.github.dynamicscheduler.engine.SchedulerBuilder#jobHandler(java.lang.String,io.github.dynamicscheduler.engine.JobHandler)</exclude>
                  <exclude>io.github.dynamicscheduler.engine.SchedulerBuilder#interceptor(io.github.dynamicscheduler.engine.JobInterceptor)</exclude>
                  <!-- Replaced by DynamicSchedulerHealthAutoConfiguration. -->
                  <exclude>io.github.dynamicscheduler.boot.actuate.Boot*HealthAutoConfiguration</exclude>
                  <!-- The methods of a store are internal. -->
                  <exclude>io.github.dynamicscheduler.store.*Store#clock()</exclude>
                  <exclude>io.github.dynamicscheduler.store.*Store#cluster()</exclude>
                  <exclude>io.github.dynamicscheduler.store.*Store#describe()</exclude>
                  <exclude>io.github.dynamicscheduler.store.*Store#history()</exclude>
                  <exclude>io.github.dynamicscheduler.store.*Store#tasks()</exclude>
                  <exclude>io.github.dynamicscheduler.store.Store#get*()</exclude>
                </excludes>
                <!-- DynamicScheduler declares the methods that it inherited from a package-private class. -->
                <overrideCompatibilityChangeParameters>
                  <overrideCompatibilityChangeParameter>
                    <compatibilityChange>SUPERCLASS_REMOVED</compatibilityChange>
                    <binaryCompatible>true</binaryCompatible>
                    <sourceCompatible>true</sourceCompatible>
                    <semanticVersionLevel>MINOR</semanticVersionLevel>
                  </overrideCompatibilityChangeParameter>
                </overrideCompatibilityChangeParameters>
              </parameter>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>cmp</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>benchmarks</id>
      <modules>
        <module>benchmarks</module>
      </modules>
    </profile>
  </profiles>
</project>
