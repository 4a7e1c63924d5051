version: 1
engine: unity
engine-version: 2022.3.10
exclude: ["vendor/**"]
keep: ["art/kept.txt"]
generated: ["art/atlas.txt"]
rules: { orphan-meta: warning }
overrides:
  - { paths: ["prototype/**"], rules: { missing-asset: warning } }
ignore:
  - { rule: missing-asset, paths: ["levels/cave.json"], target: dragon, reason: "on its way" }
extends: [tiled]
assets: ["art/*.txt"]
sidecars:
  - { for: ["art/**"], except: [README], suffix: .info, folders: false, format: json, guid: $.id, path: $.source }
files:
  - match: ["levels/*.json", "prototype/*.json", "vendor/*.json"]
    format: jsonc
    entry: true
    require: [$.name]
    defines:
      - { at: "$.items[*].id", id: item, scope: project }
      - { at: "$.texts.*", keys: true, id: text, scope: file }
    references:
      - { at: "$.art[*]", path: ["art/{}.txt", "{dir}/{stem}/{}.txt"], skip: "^data:", decode: uri }
      - { at: $.reward, id: item, severity: warning }
      - { at: $.greeting, id: text }
      - { at: $.link, guid: true }
      - { at: $.library, path: "{}", if-folder-exists: true, companion: true }
    version: { at: $.engine, must-be: at-most }
  - match: ["*.lua"]
    format: text
    entry: true
    references:
      - { regex: 'play\("([^"]+)"\)', path: "sounds/{}.ogg", if-used: true }
