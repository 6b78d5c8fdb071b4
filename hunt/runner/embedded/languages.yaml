# The languages that gridproof knows. A user's own file has the same form, and is laid over this one.
# The factors and the extras are Baekjoon's, as testcase.ac applies them.
C:
  endings: [c]
  tools: [gcc, clang, cc]
  recipe: c
C++:
  endings: [cpp, cc, cxx, c++]
  tools: [g++, clang++, c++]
  recipe: c++
Rust:
  endings: [rs]
  tools: [rustc]
  recipe: rust
  extraMemoryMb: 16
Java:
  endings: [java]
  tools: [javac]
  commands: [java]
  recipe: java
  timeFactor: 2
  extraSeconds: 1
  memoryFactor: 2
  extraMemoryMb: 16
Python:
  endings: [py]
  tools: [python3, python]
  commands: [python]
  recipe: python
  timeFactor: 3
  extraSeconds: 2
  memoryFactor: 2
  extraMemoryMb: 32
# It has no ending. Its limits are those of a Python source that PyPy runs.
PyPy:
  tools: [pypy3]
  commands: [pypy]
  recipe: python
  timeFactor: 3
  extraSeconds: 2
  memoryFactor: 2
  extraMemoryMb: 128
JavaScript:
  endings: [js, cjs, mjs]
  tools: [node, nodejs]
  commands: [node, nodejs]
  recipe: javascript
  timeFactor: 3
  extraSeconds: 2
  memoryFactor: 2
TypeScript:
  endings: [ts]
  tools: [tsc]
  source: submission.cts
  # Types are not checked, since those of Node itself are seldom installed.
  build: "{tool} --noCheck --target es2022 --module nodenext --inlineSourceMap {flags} --outDir {out} {source}"
  runtime: node
  run: "{out}/submission.cjs"
  timeFactor: 3
  extraSeconds: 2
  memoryFactor: 2
Kotlin:
  endings: [kt]
  tools: [kotlinc]
  source: Submission.kt
  build: "{tool} -nowarn -include-runtime {flags} -d {out}/main.jar {source}"
  runtime: jvm
  run: "{out}/main.jar"
  timeFactor: 2
  extraSeconds: 1
  memoryFactor: 2
  extraMemoryMb: 16
Go:
  endings: [go]
  tools: [go]
  build: "{tool} build -trimpath {flags} -o {out}/main {source}"
  run: "{out}/main"
  extraSeconds: 2
  extraMemoryMb: 512
C#:
  endings: [cs]
  tools: [mcs]
  commands: [mono, dotnet]
  build: "{tool} -optimize+ -debug -warn:0 -codepage:utf8 -define:ONLINE_JUDGE -r:System.Numerics {flags} -out:{out}/main.exe {source}"
  run: "mono --debug {out}/main.exe"
  timeFactor: 2
  extraSeconds: 1
  memoryFactor: 2
  extraMemoryMb: 16
Swift:
  endings: [swift]
  tools: [swiftc]
  source: main.swift
  build: "{tool} -O -D ONLINE_JUDGE {flags} -o {out}/main {source}"
  run: "{out}/main"
  extraMemoryMb: 512
