<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.offgrid</groupId>
  <artifactId>offgrid</artifactId>
  <version>0.1.0</version>

  <name>OffGrid</name>
  <description>An off-heap, zero-garbage spatial grid for Java, on the Foreign Memory API.</description>
  <inceptionYear>2026</inceptionYear>
  <licenses>
    <license>
      <name>MIT</name>
      <url>https://spdx.org/licenses/MIT.html</url>
      <distribution>repo</distribution>
    </license>
  </licenses>
  <developers>
    <developer>
      <id>offgrid</id>
      <name>The OffGrid authors</name>
    </developer>
  </developers>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-12-25T00:00:00Z</project.build.outputTimestamp>
    <!-- Test JVMs that run side by side. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <!-- For the examples alone, which are compiled with the tests. -->
    <dependency>
      <groupId>org.dyn4j</groupId>
      <artifactId>dyn4j</artifactId>
      <version>6.0.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.onedaybeard.artemis</groupId>
      <artifactId>artemis-odb</artifactId>
      <version>2.3.0</version>
      <scope>test</scope>
    </dependency>
    <!-- For one recipe in the docs, whose samples a test compiles. -->
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx</artifactId>
      <version>1.13.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>${project.basedir}</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId>
        <version>3.3.0</version>
        <executions>
          <execution>
            <!-- Maven prints this id when no JDK fits; the plugin's own message cannot be set. -->
            <id>OffGrid needs JDK 25 or newer: install one, such as Temurin 25, and set JAVA_HOME if it is not found</id>
            <goals>
              <goal>select-jdk-toolchain</goal>
            </goals>
            <configuration>
              <version>[25,)</version>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <fork>true</fork>
          <showWarnings>true</showWarnings>
          <compilerArgs>
            <arg>-Xlint:all,-incubating</arg>
            <arg>-Werror</arg>
            <arg>--add-modules=jdk.incubator.vector</arg>
            <!-- javac is done before C2 would pay off. -->
            <arg>-J-XX:TieredStopAtLevel=1</arg>
            <arg>-J-XX:+UseSerialGC</arg>
            <arg>-XDcompilePolicy=simple</arg>
            <arg>--should-stop=ifError=FLOW</arg>
            <arg>-Xplugin:ErrorProne</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
            <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
            <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
          </compilerArgs>
          <annotationProcessorPaths>
            <path>
              <groupId>com.google.errorprone</groupId>
              <artifactId>error_prone_core</artifactId>
              <version>2.53.0</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <!-- "requires static" on an incubator module would break a consumer's -Werror build. -->
                <arg>--add-reads=io.offgrid=jdk.incubator.vector</arg>
                <!-- Here, because javadoc cannot fail on warnings: it always warns of the incubator module. -->
                <arg>-Xdoclint:all/protected</arg>
                <arg>-Xdoclint/package:-io.offgrid.internal.*</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <!-- Plugins that run inside Maven on JDK 17 cannot read a newer module-info.class. -->
            <id>module-descriptor</id>
            <phase>compile</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>17</release>
              <includes>
                <include>module-info.java</include>
              </includes>
              <useIncrementalCompilation>false</useIncrementalCompilation>
              <staleMillis>-2000000000</staleMillis>
              <proc>none</proc>
              <compilerArgs combine.self="override">
                <arg>-implicit:none</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.basedir}/src/examples/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <!-- This starts the slowest class, AllocationTest, first. -->
          <runOrder>alphabetical</runOrder>
          <systemPropertyVariables>
            <java.awt.headless>true</java.awt.headless>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>vector-kernels</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>--add-modules=jdk.incubator.vector</argLine>
              <reportNameSuffix>vector</reportNameSuffix>
              <!-- These tests start their own JVMs or scan nothing, so one run is enough. -->
              <excludedGroups>once</excludedGroups>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <version>3.4.0</version>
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
          <doclint>all</doclint>
          <excludePackageNames>io.offgrid.internal.*</excludePackageNames>
          <notimestamp>true</notimestamp>
          <quiet>true</quiet>
          <additionalOptions>
            <option>--add-modules=jdk.incubator.vector</option>
            <option>--add-reads=io.offgrid=jdk.incubator.vector</option>
            <option>--no-fonts</option>
          </additionalOptions>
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
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <includes>
              <include>src/*/java/**/*.java</include>
              <include>benchmarks/src/**/*.java</include>
            </includes>
            <palantirJavaFormat>
              <version>2.103.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
        <executions>
          <execution>
            <id>check-format</id>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- mvn install -DskipTests builds the jars and checks nothing, so no linter or formatter can stop a newer JDK. -->
      <id>unchecked</id>
      <activation>
        <property>
          <name>skipTests</name>
          <value>true</value>
        </property>
      </activation>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <!-- Apart, or a later mvn verify would find these classes up to date and never lint them. -->
        <directory>${project.basedir}/target/unchecked</directory>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <annotationProcessorPaths combine.self="override"/>
              <proc>none</proc>
              <showWarnings>false</showWarnings>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.self="override">
                    <arg>--add-modules=jdk.incubator.vector</arg>
                    <arg>--add-reads=io.offgrid=jdk.incubator.vector</arg>
                    <arg>-J-XX:TieredStopAtLevel=1</arg>
                    <arg>-J-XX:+UseSerialGC</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <configuration>
              <outputDirectory>${project.basedir}/target</outputDirectory>
            </configuration>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>check-format</id>
                <phase>none</phase>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- The formatter runs inside Maven, on internals of javac that JDK 27 changed. -->
      <id>no-formatter</id>
      <activation>
        <jdk>[27,)</jdk>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>check-format</id>
                <phase>none</phase>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- mvn -q -Dexample=Swarm compiles the library and the examples in one run of javac, with no tests or checks. -->
      <id>example</id>
      <activation>
        <property>
          <name>example</name>
        </property>
      </activation>
      <properties>
        <args/>
        <maven.main.skip>true</maven.main.skip>
      </properties>
      <build>
        <defaultGoal>test-compile exec:exec</defaultGoal>
        <directory>${project.basedir}/target/example</directory>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compileSourceRoots combine.self="override">
                    <root>${project.basedir}/src/main/java</root>
                    <root>${project.basedir}/src/examples/java</root>
                  </compileSourceRoots>
                  <testExcludes>
                    <exclude>**/*-info.java</exclude>
                  </testExcludes>
                  <annotationProcessorPaths combine.self="override"/>
                  <proc>none</proc>
                  <showWarnings>false</showWarnings>
                  <compilerArgs combine.self="override">
                    <arg>--add-modules=jdk.incubator.vector</arg>
                    <!-- Keeps javac from finding module-info.java by itself. -->
                    <arg>--source-path=${project.basedir}/src/examples/java</arg>
                    <arg>-J-XX:TieredStopAtLevel=1</arg>
                    <arg>-J-XX:+UseSerialGC</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <configuration>
              <executable>java</executable>
              <classpathScope>test</classpathScope>
              <commandlineArgs>--add-modules=jdk.incubator.vector -classpath %classpath io.offgrid.examples.${example} ${args}</commandlineArgs>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- mvn verify -Pfour-lanes runs the tests a third time, at the width of NEON, on any processor. -->
      <id>four-lanes</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>four-lanes</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <argLine>--add-modules=jdk.incubator.vector -XX:MaxVectorSize=16</argLine>
                  <reportNameSuffix>four-lanes</reportNameSuffix>
                  <excludedGroups>once</excludedGroups>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- mvn verify -Pstress -->
      <id>stress</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <offgrid.stress>true</offgrid.stress>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- mvn -Pmutation, with JAVA_HOME set to JDK 25 -->
      <id>mutation</id>
      <properties>
        <targetClasses>io.offgrid.internal.*</targetClasses>
        <!-- These serve vector kernels, which need C2. -->
        <excludedClasses>*.Drills*,*.JitSettings*,*.Vector*</excludedClasses>
      </properties>
      <build>
        <defaultGoal>test-compile pitest:mutationCoverage</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <targetTests>io.offgrid.MutationSuite</targetTests>
              <jvmArgs>
                <arg>-Doffgrid.mutation=true</arg>
                <!-- Each mutant discards compiled code, so C2 would never pay off. -->
                <arg>-XX:TieredStopAtLevel=1</arg>
                <arg>-XX:+UseSerialGC</arg>
                <arg>-Xmx1g</arg>
              </jvmArgs>
              <threads>${forkCount}</threads>
              <timeoutConstant>1500</timeoutConstant>
              <!-- PIT ignores the toolchain, and on an older JDK it would run no test and still succeed. -->
              <coverageThreshold>1</coverageThreshold>
              <outputFormats>HTML,CSV</outputFormats>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- mvn verify -Dreleased=COMMIT fails if a program written against that commit would break. -->
      <id>compatibility</id>
      <activation>
        <property>
          <name>released</name>
        </property>
      </activation>
      <properties>
        <released.directory>${project.build.directory}/released</released.directory>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.2.0</version>
            <executions>
              <execution>
                <id>build-released-commit</id>
                <phase>package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <delete dir="${released.directory}"/>
                    <mkdir dir="${released.directory}"/>
                    <exec executable="git" dir="${project.basedir}" failonerror="true">
                      <arg value="archive"/>
                      <arg value="--output=${released.directory}/source.zip"/>
                      <arg value="${released}"/>
                    </exec>
                    <unzip src="${released.directory}/source.zip" dest="${released.directory}"/>
                    <condition property="maven.script" value="mvn.cmd" else="mvn">
                      <os family="windows"/>
                    </condition>
                    <exec executable="${maven.home}/bin/${maven.script}" dir="${released.directory}" failonerror="true">
                      <arg line="--quiet --batch-mode compile"/>
                    </exec>
                    <zip destfile="${released.directory}/released.jar" basedir="${released.directory}/target/classes"/>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>0.27.0</version>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>cmp</goal>
                </goals>
                <configuration>
                  <oldVersion>
                    <file>
                      <path>${released.directory}/released.jar</path>
                    </file>
                  </oldVersion>
                  <parameter>
                    <onlyModified>true</onlyModified>
                    <excludes>
                      <exclude>io.offgrid.internal</exclude>
                    </excludes>
                    <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
                    <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
                  </parameter>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
