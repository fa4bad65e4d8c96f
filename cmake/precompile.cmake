# Precompiles the standard headers that most files use, and these others. limn's own are left out, so that changing one
# rebuilds only what includes it. So is whatever includes <format>, as <filesystem> and <thread> do: even precompiled,
# it costs every file most of a second.
function(limn_precompile target)
  # A launcher is likely to be ccache, which by default keeps nothing that uses a precompiled header.
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <array> <atomic> <cmath> <functional> <map> <memory> <mutex> <numeric> <optional> <span>
      <string> <unordered_map> <variant> <vector> <glm/common.hpp> <glm/vec2.hpp> <glm/vec3.hpp> ${ARGN})
  endif()
endfunction()
