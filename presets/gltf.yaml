# glTF models in their JSON form. A .glb file holds its own data.
files:
  - match: ["*.gltf"]
    format: json
    entry: true
    require: [$.asset.version]
    references:
      - at: "$['buffers', 'images'][?!@.extensions.EXT_meshopt_compression.fallback].uri"
        path: "{dir}/{}"
        decode: uri
        not-empty: true
        skip: &url '^[A-Za-z][A-Za-z0-9+.-]+:'  # data: and https:, but no drive letter
      # Only a loader without that extension reads this one.
      - at: "$.buffers[?@.extensions.EXT_meshopt_compression.fallback].uri"
        path: "{dir}/{}"
        decode: uri
        skip: *url
        severity: warning
