"""Records replay.gif and screenshot.png from the running app: python -m docs.record_animation"""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.chromium import launch
from tests.browser.server import running_app

ADDRESS = "/replay?sample=customers&k=5&seed=21"
WINDOW = {"width": 1120, "height": 700}
# The page's clock is stepped by hand, so the film is as smooth on a slow machine as on a fast one.
FRAME_MS, GLIDE_MS, REST_MS = 70, 560, 450

HOLD_ANIMATIONS = """(milliseconds) => {
  for (const animation of document.getAnimations()) {
    animation.pause();
    animation.currentTime = milliseconds;
  }
}"""


def record(page: Page) -> list[tuple[Image.Image, int]]:
    """Pictures of the player, each with the milliseconds for which it stays."""
    replay = page.locator(".replay[data-step]")
    box = replay.bounding_box()
    clip = {"x": box["x"] - 14, "y": box["y"] - 10, "width": box["width"] + 28, "height": box["height"] + 20}
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    page.keyboard.press("Home")
    page.clock.run_for(1_000)
    film = []
    for _ in range(int(replay.get_attribute("data-steps")) - 1):
        page.keyboard.press("ArrowRight")
        for elapsed in range(FRAME_MS, GLIDE_MS + FRAME_MS + 1, FRAME_MS):
            page.clock.run_for(FRAME_MS)
            page.evaluate(HOLD_ANIMATIONS, elapsed)
            picture = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")
            film.append((picture, FRAME_MS if elapsed <= GLIDE_MS else REST_MS))
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    # It opens on the result, which is what a reader sees wherever animations are switched off.
    return [(film[-1][0], 1_200), *film, (film[-1][0], 1_500)]


def save(film: list[tuple[Image.Image, int]], path: Path) -> None:
    # With one palette and no dithering, whatever stands still costs nothing after the first picture.
    pictures, durations = zip(*film, strict=True)
    samples, (width, height) = pictures[:: len(pictures) // 8], pictures[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for i, sample in enumerate(samples):
        strip.paste(sample, (0, i * height))
    palette = strip.quantize(200, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(path, save_all=True, append_images=rest, duration=list(durations), loop=0, optimize=True)


def photograph(browser: Browser, address: str, path: Path) -> None:
    page = browser.new_page(viewport={"width": 1366, "height": 768}, color_scheme="light", device_scale_factor=1.5)
    page.goto(f"{address}/choose_k?sample=customers")
    page.locator(".st-key-map .textpoint").first.wait_for()
    page.screenshot(path=path)


if __name__ == "__main__":
    with running_app() as (address, _), sync_playwright() as playwright:
        browser = launch(playwright)
        photograph(browser, address, Path(__file__).with_name("screenshot.png"))
        page = browser.new_page(viewport=WINDOW, color_scheme="light")
        page.clock.install()
        page.goto(address + ADDRESS)
        save(record(page), Path(__file__).with_name("replay.gif"))
