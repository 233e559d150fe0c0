version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: target/typescript
    opt: [target=ts, import_extension=js]
