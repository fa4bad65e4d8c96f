// Assimp as limn uses it. It runs in a child process, which frees everything by ending.
#pragma once

#include <assimp/cimport.h>
#include <assimp/scene.h>

#include "limn/load.hpp"
#include "read/assembly.hpp"
#include "read/file.hpp"
#include "system/shared_library.hpp"

namespace limn {

enum class AssimpFormat { gltf, collada, fbx };

struct AssimpLibrary : SharedLibrary {
  AssimpLibrary() : SharedLibrary("libassimp.so.5", "reading a glTF, Collada or FBX model", "libassimp5") {}

  LIMN_IMPORT(aiAttachLogStream);
  LIMN_IMPORT(aiCreatePropertyStore);
  LIMN_IMPORT(aiGetErrorString);
  LIMN_IMPORT(aiGetMaterialFloatArray);
  LIMN_IMPORT(aiGetMaterialString);
  LIMN_IMPORT(aiGetMaterialTextureCount);
  LIMN_IMPORT(aiImportFileExWithProperties);
  LIMN_IMPORT(aiSetImportPropertyInteger);
};

/// What Assimp makes of a model. `extension` chooses its reader.
const aiScene& import_scene(const AssimpLibrary& assimp, const InputFile& model, std::string_view extension,
                            const OnFile& on_file);

/// Checks all that it uses of the scene.
Assembly assembly_of(const AssimpLibrary& assimp, const aiScene& scene, AssimpFormat format);

[[noreturn]] void fail_damaged_model(std::string_view cause);

}  // namespace limn
