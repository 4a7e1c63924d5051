# Cocos Creator 2 and 3. Put assetlint.yaml beside the assets folder.
sidecars:
  - for: ["/assets/**"]
    except: ["*~", "Thumbs.db", "desktop.ini", "*.tmp"]
    suffix: .meta
    folders: true
    orphan-folder: warning  # git keeps no empty folder, and the editor makes it again
    format: json
    guid: $..uuid  # the parts of an asset, such as a sprite frame, have their own
files:
  - match: ["/assets/**/*.scene", "/assets/**/*.fire"]
    format: json
    entry: true
    references: &uuids
      # The editor and its extensions bring assets that are not on disk, so a miss is not certain.
      # Those that its own widgets, materials and effects use are skipped.
      - at: $..__uuid__
        guid: true
        severity: warning
        skip: >-
          (?x) ^(?:
          03721795 | 081cab31 | 0da256a2 | 11bdc4b0 | 1263d74c | 14da1725 | 158e7e52 | 17debcc3
          | 20835ba4 | 24a704da | 24c419ea | 28765e2f | 288581a6 | 45828f25 | 50f4348b | 544e49d6
          | 57520716 | 60f7195c | 61ac0181 | 620b6bf3 | 6c895e98 | 6ef1defe | 6f01cf7f | 711ebe11
          | 78e0584a | 7d8f9b89 | 80aabd92 | 86eb75aa | 86f25d5c | 8bbdbcdd | 951249e0 | 971bdb23
          | 9b20a514 | 9fd900dd | a04e994f | a0fd9f76 | a3cd009f | ade8a15a | afc47931 | b5b27ab1
          | b5d6115f | b730527c | bcd64cc6 | bd1bcaba | c0143906 | c27215d8 | c31a901b | c8f66d17
          | ca7e121b | d032ac98 | d1346436 | d3c7820c | d930590d | dd3a144d | e049bea9 | e17b4526
          | e38f81af | e9aa9a3e | ea7478b0 | efe8e2a3 | f0416e68 | f12a23c4 | f92806d7 | fda095cb
          | fe0128c2 | ffb88a8f
          | 1baf0fc9 | eca5d2f2 | a23235d1 | 3a7bb79f | f0048c10 | e9ec654c | 29158224 | 9bbda31e
          | 6827ca32 | 7d4ffd94 | 7168db62 | 90004ad6 | 8cdb44ac | ff0e91c7 | 67e68bc9 | 88e79fd5
          | e7aba14b | 1a32fc76 | 31d8962d | c9fa51ff | 5c3bb932 | 5fe5dcaa | 4300f941 | a7612b54
          | ba21476f | 2ec11458 | bf4078d6 | e4e4cb19 | f09a0597 | f648964e
          )-
  - match: ["/assets/**/*.prefab", "/assets/**/*.anim", "/assets/**/*.mtl", "/assets/**/*.pmtl",
            "/assets/**/*.animgraph"]
    format: json
    references: *uuids
  - { match: ["/assets/resources/**"], entry: true }  # loaded by path
