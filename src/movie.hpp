#pragma once

#include "film.hpp"

namespace limn {

/// Whether the format holds all of a film's frames in one file.
bool is_movie(Format format);

/// Draws and encodes frame after frame, so that memory does not grow with the film's length.
void play_movie(const Film& film, Format format, const Sink& sink);

}  // namespace limn
