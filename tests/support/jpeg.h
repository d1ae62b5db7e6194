// Small JPEG files, for tests of photos.
#pragma once

#include <turbojpeg.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace adjutant::test_support {

// A grey ramp. Each seed gives another.
inline std::string jpeg_file(int seed, int width = 16, int height = 16) {
  std::vector<unsigned char> pixels(static_cast<std::size_t>(width) * height);
  for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = (i * seed + seed) % 256;
  tjhandle codec = tjInitCompress();
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  const int status = tjCompress2(codec, pixels.data(), width, 0, height, TJPF_GRAY, &bytes, &size,
                                 TJSAMP_GRAY, 90, 0);
  std::string file(bytes, bytes + size);
  tjFree(bytes);
  tjDestroy(codec);
  if (status != 0) throw std::runtime_error("cannot make a JPEG file");
  return file;
}

}  // namespace adjutant::test_support
