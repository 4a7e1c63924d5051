# LDtk projects. Set `engine-version` to the latest LDtk that the game's loader can read.
assets: ["*.ldtkl", "!**/backups/"]
files:
  - match: ["*.ldtk", "!**/backups/"]
    format: json
    entry: true
    require: [$.jsonVersion, $.defs]
    version: { at: $.jsonVersion, must-be: at-most }
    defines:
      - { at: "$.defs.tilesets[*].uid", id: LDtk tileset, scope: file }
      - { at: "$.defs.layers[*].uid", id: LDtk layer, scope: file }
      - { at: "$.defs.entities[*].uid", id: LDtk entity type, scope: file }
      - { at: "$..entityInstances[*].iid", id: LDtk entity, scope: file }
    references:
      - { at: "$.defs.tilesets[*].relPath", path: "{dir}/{}" }
      - { at: "$..levels[*].bgRelPath", path: "{dir}/{}" }
      # The editor saves them in a folder that has the project's name.
      - { at: "$..levels[*].externalRelPath", path: "{dir}/{}", companion: true }
      # Loaders read this copy of a tileset's path, so `mv` rewrites it. A loss is reported above.
      - { at: "$..layerInstances[*].__tilesetRelPath", path: "{dir}/{}", severity: off }
      # The project holds a copy of these values, so only the editor misses the file.
      - { at: "$.defs.externalEnums[*].externalRelPath", path: "{dir}/{}", severity: warning }
      - { at: "$..layerInstances[*].layerDefUid", id: LDtk layer }
      - { at: "$..layerInstances[*].__tilesetDefUid", id: LDtk tileset }
      - { at: "$..entityInstances[*].defUid", id: LDtk entity type }
      - { at: "$..fieldInstances[*]..entityIid", id: LDtk entity }
      # What a field of the type "FilePath" means is up to the game.
      - { at: "$..fieldInstances[?@.__type == 'FilePath'].__value", path: "{dir}/{}", severity: warning }
      - at: "$..fieldInstances[?@.__type == 'Array<FilePath>'].__value[*]"
        path: "{dir}/{}"
        severity: warning
  # The numbers and paths in a level's own file belong to the project, which is one folder up.
  - match: ["*.ldtkl", "!**/backups/"]
    format: json
    require: [$.layerInstances]
    references:
      - { at: $.bgRelPath, path: "{dir}/../{}", severity: off }
      - { at: "$.layerInstances[*].__tilesetRelPath", path: "{dir}/../{}", severity: off }
      - { at: "$..fieldInstances[?@.__type == 'FilePath'].__value", path: "{dir}/../{}", severity: warning }
      - at: "$..fieldInstances[?@.__type == 'Array<FilePath>'].__value[*]"
        path: "{dir}/../{}"
        severity: warning
