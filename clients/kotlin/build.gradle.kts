import org.jetbrains.kotlin.gradle.dsl.JvmTarget

plugins {
    kotlin("jvm") version "2.3.20"
    `java-library`
}

group = "dicewright"
version = "0.2.0"

repositories {
    mavenCentral()
}

dependencies {
    api("com.google.code.gson:gson:2.10")
    api("org.jetbrains.kotlinx:kotlinx-coroutines-core:1.8.0")
    implementation("org.mozilla:rhino:1.7.14.1")
}

java {
    sourceCompatibility = JavaVersion.VERSION_1_8
    targetCompatibility = JavaVersion.VERSION_1_8
}

kotlin {
    explicitApi()
    compilerOptions.jvmTarget = JvmTarget.JVM_1_8
}

// The scripts are built from the TypeScript engine, so that there is only one.
val scripts = tasks.register<Exec>("scripts") {
    commandLine("make", "-C", "../..", "kotlin-scripts")
}

sourceSets.main { resources.srcDir("build/scripts") }
tasks.processResources { dependsOn(scripts) }
