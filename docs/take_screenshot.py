"""Take the README's screenshot of the running app: python -m docs.take_screenshot"""

from pathlib import Path

from benchmarks import app_driver

with app_driver.start_server() as server, app_driver.launch_chromium() as browser:
    page = browser.new_page(viewport=app_driver.LAPTOP_VIEWPORT, reduced_motion="reduce")
    page.goto(server.url)
    app_driver.wait_for_digest(page)
    app_driver.wait_for_rerun(page)
    page.get_by_label("FCM’s centres").check()
    page.wait_for_timeout(500)
    page.screenshot(path=Path(__file__).with_name("playground.png"))
