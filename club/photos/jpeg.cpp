#include "club/photos/jpeg.h"

#include <fmt/core.h>
#include <turbojpeg.h>

#include <memory>
#include <new>

#include "rules/error.h"

namespace adjutant::club {

std::string bare_jpeg(std::string_view bytes) {
  const auto check_size = [](std::size_t size) {
    if (size <= kMaxPhotoBytes) return;
    throw rules::Error("",
                       fmt::format("the photo is over the limit of {} MiB", kMaxPhotoBytes >> 20));
  };
  check_size(bytes.size());
  const std::unique_ptr<void, int (*)(tjhandle)> codec(tjInitTransform(), tjDestroy);
  if (!codec) throw std::bad_alloc();
  const auto check = [&](int status) {
    if (status == 0) return;
    throw rules::Error("",
                       fmt::format("the photo is not a whole JPEG file ({})",
                                   bytes.empty() ? "it is empty" : tjGetErrorStr2(codec.get())));
  };

  // The size is checked first, since a small file can declare a picture that fills the memory.
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  int width = 0;
  int height = 0;
  int sampling = 0;
  int colours = 0;
  check(tjDecompressHeader3(codec.get(), data, bytes.size(), &width, &height, &sampling, &colours));
  if (width < 1 || height < 1) throw rules::Error("", "the file holds no picture");
  if (width > kMaxPhotoPixels || height > kMaxPhotoPixels) {
    throw rules::Error(
        "", fmt::format("the photo is {} by {} pixels, and the limit is {} on a side", width,
                        height, kMaxPhotoPixels));
  }

  tjtransform copy{.op = TJXOP_NONE, .options = TJXOPT_COPYNONE | TJXOPT_PROGRESSIVE};
  unsigned char* written = nullptr;
  unsigned long size = 0;
  const int status = tjTransform(codec.get(), data, bytes.size(), 1, &written, &size, &copy,
                                 TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS);
  const std::unique_ptr<unsigned char, void (*)(unsigned char*)> owned(written, tjFree);
  check(status);
  check_size(size);
  return {reinterpret_cast<const char*>(written), size};
}

}  // namespace adjutant::club
