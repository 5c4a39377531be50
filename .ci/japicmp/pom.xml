<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- This compares two jars that .ci/check-api has built. That script sets "jars" and "release". -->
  <groupId>io.offgrid</groupId>
  <artifactId>offgrid-api-check</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <build>
    <directory>${jars}/${release}-report</directory>
    <plugins>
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
          </execution>
        </executions>
        <configuration>
          <oldVersion>
            <file>
              <path>${jars}/${release}.jar</path>
            </file>
          </oldVersion>
          <newVersion>
            <file>
              <path>${jars}/current.jar</path>
            </file>
          </newVersion>
          <parameter>
            <skipPomModules>false</skipPomModules>
            <onlyModified>true</onlyModified>
            <excludes>
              <exclude>io.offgrid.internal</exclude>
              <!-- These return floats, so they are in FloatGrid. The changelog has the upgrade step. -->
              <exclude>io.offgrid.SpatialGrid#x(int)</exclude>
              <exclude>io.offgrid.SpatialGrid#y(int)</exclude>
              <exclude>io.offgrid.SpatialGrid#radius(int)</exclude>
              <exclude>io.offgrid.SpatialGrid#bounds(int,float[])</exclude>
              <exclude>io.offgrid.SpatialGrid#cellX(float)</exclude>
              <exclude>io.offgrid.SpatialGrid#cellY(float)</exclude>
              <exclude>io.offgrid.SpatialGrid#cellSize()</exclude>
            </excludes>
            <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
            <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
          </parameter>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
