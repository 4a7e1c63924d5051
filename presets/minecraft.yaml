# Minecraft (Java Edition) resource packs, and the resources of mods. Put assetlint.yaml beside
# pack.mcmeta, or in a mod beside its src folder.
#
# "mypack:block/ore" is checked if the pack has a folder for it. A miss is a warning, because a pack
# may add to the namespace of a mod that has the file. A name of the base game is never a finding,
# but it leads to the pack's own file if there is one.
files:
  - match:
      - "/assets/*/models/**/*.json"
      - "/src/*/*/assets/*/models/**/*.json"
    format: jsonc
    allow: &gson [trailing-text, escaped-apostrophe, any-case]
    entry: true
    references:
      - at: "$.parent"
        regex: &name '^(?!minecraft:)(?=[^:]+:(.+))(?<namespace>[^:]+)'
        path: &models
          - "assets/{namespace}/models/{}.json"
          - "src/main/resources/assets/{namespace}/models/{}.json"
          - "src/client/resources/assets/{namespace}/models/{}.json"
          - "src/generated/resources/assets/{namespace}/models/{}.json"
          - "src/main/generated/assets/{namespace}/models/{}.json"
        if-folder-exists: true
        severity: warning
        acyclic: true
      - at: "$.overrides[*].model"
        regex: *name
        path: *models
        if-folder-exists: true
        severity: warning
      - at: "$.textures.*"
        regex: *name
        path: &textures
          - "assets/{namespace}/textures/{}.png"
          - "src/main/resources/assets/{namespace}/textures/{}.png"
          - "src/client/resources/assets/{namespace}/textures/{}.png"
          - "src/generated/resources/assets/{namespace}/textures/{}.png"
          - "src/main/generated/assets/{namespace}/textures/{}.png"
        if-folder-exists: true
        severity: warning
      - at: "$.textures.*"
        regex: &base '^(?:minecraft:)?([^:#]+)$'
        path: "assets/minecraft/textures/{}.png"
        severity: "off"
      - { at: "$.parent", regex: *base, path: "assets/minecraft/models/{}.json", severity: "off" }
  - match:
      - "/assets/*/blockstates/**/*.json"
      - "/src/*/*/assets/*/blockstates/**/*.json"
      - "/assets/*/items/**/*.json"
      - "/src/*/*/assets/*/items/**/*.json"
    format: jsonc
    allow: *gson
    entry: true
    references:
      - at: "$..model"
        regex: *name
        path: *models
        if-folder-exists: true
        severity: warning
        unverified-if:
          - match: ["/pack.mcmeta", "/src/*/resources/pack.mcmeta"]
            contains: '"pack_format"\s*:\s*[1-3]\b'
            because: &old before 1.13 it is looked for in models/block
          - { match: ["/mcmod.info", "/src/*/resources/mcmod.info"], because: *old }
      - at: "$..model"
        regex: *name
        path:
          - "assets/{namespace}/models/block/{}.json"
          - "src/main/resources/assets/{namespace}/models/block/{}.json"
        severity: "off"
      - at: "$..base"  # of a special item
        regex: *name
        path: *models
        if-folder-exists: true
        severity: warning
      - { at: "$..model", regex: *base, path: "assets/minecraft/models/{}.json", severity: "off" }
  - match:
      - "/assets/*/particles/**/*.json"
      - "/src/*/*/assets/*/particles/**/*.json"
    format: jsonc
    allow: *gson
    entry: true
    references:
      - at: "$.textures[*]"
        regex: *name
        path: &particles
          - "assets/{namespace}/textures/particle/{}.png"
          - "src/main/resources/assets/{namespace}/textures/particle/{}.png"
          - "src/client/resources/assets/{namespace}/textures/particle/{}.png"
          - "src/generated/resources/assets/{namespace}/textures/particle/{}.png"
          - "src/main/generated/assets/{namespace}/textures/particle/{}.png"
        if-folder-exists: true
        severity: warning
  - match:
      - "/assets/*/sounds.json"
      - "/src/*/*/assets/*/sounds.json"
    format: jsonc
    allow: *gson
    entry: true
    references:
      - at: "$.*.sounds[*]"
        regex: *name
        path: &sounds
          - "assets/{namespace}/sounds/{}.ogg"
          - "src/main/resources/assets/{namespace}/sounds/{}.ogg"
          - "src/client/resources/assets/{namespace}/sounds/{}.ogg"
          - "src/generated/resources/assets/{namespace}/sounds/{}.ogg"
          - "src/main/generated/assets/{namespace}/sounds/{}.ogg"
        if-folder-exists: true
        severity: warning
      - at: "$.*.sounds[?@.type != 'event'].name"
        regex: *name
        path: *sounds
        if-folder-exists: true
        severity: warning
  - match:
      - "/assets/*/lang/*.json"
      - "/src/*/*/assets/*/lang/*.json"
    format: jsonc
    allow: [trailing-text, escaped-apostrophe, any-case, bare-text]  # these are read in Gson's lenient mode
    entry: true
