site_name: Workings
site_dir: build/site
strict: true
# Links name their files, so that the pages also open from a folder.
use_directory_urls: false
exclude_docs: "*.py"
hooks: [docs/site_hooks.py]

theme:
  name: readthedocs
  highlightjs: false  # It would be loaded from another host.
  sticky_navigation: false  # It would scroll the search box out of sight.
extra_css: [content.css, site.css]

markdown_extensions:
  - toc: {permalink: true}
  - pymdownx.superfences:
      custom_fences:
        - {name: math, class: math, format: !!python/name:pymdownx.superfences.fence_div_format }

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

not_in_nav: catalogue/

nav:
  - Start here: index.md
  - Set the work:
      - instructors.md
      - The catalogue: catalogue.md
      - own-questions.md
      - student-code.md
      - networks.md
      - own-exercises.md
      - own-code.md
  - Hand it out:
      - rosters.md
      - handing-out.md
      - layout.md
      - canvas.md
      - moodle.md
      - blackboard.md
      - brightspace.md
  - Mark it and give it back:
      - grading.md
      - submissions.md
      - marking.md
      - review.md
      - late-work.md
      - returning.md
      - report.md
      - ci.md
  - Practice, quizzes and exams:
      - practice.md
      - quizzes.md
      - exams.md
      - paper.md
  - For students:
      - students.md
      - typing-answers.md
  - For contributors:
      - architecture.md
      - benchmarks.md
      - Changelog: repository/CHANGELOG.md
