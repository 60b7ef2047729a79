#include "store/database.hpp"

#include <chrono>
#include <map>

#include "text.hpp"

// The back ends' own headers would need the development files of both databases.
extern "C" const soci::backend_factory* factory_sqlite3();
extern "C" const soci::backend_factory* factory_mysql();

namespace pagecl::site {
namespace {

std::string withoutComments(std::string_view sql) {
  std::string result;
  for (const auto& line : split(sql, "\n")) result.append(line.substr(0, line.find("--"))).push_back('\n');
  return result;
}

/// The blocks of queries/*.sql. `{name}` in one stands for the block of that name, which must come before it.
std::map<std::string, std::string> loadQueries() {
  std::map<std::string, std::string> queries;
  for (const std::string_view file : {
#include "embedded/queries.inc"
       }) {
    for (const auto& block : split(file, "-- name: ")) {
      const auto end = block.find('\n');
      if (end == std::string::npos) continue;
      auto sql = block.substr(end);
      for (const auto& [name, part] : queries) boost::replace_all(sql, "{" + name + "}", part);
      queries.emplace(block.substr(0, end), sql);
    }
  }
  return queries;
}

/// SOCI binds only the names that a statement mentions, so a caller may pass a whole row or request as parameters.
void addParameters(soci::values& values, const Json& parameters) {
  values.set("now", currentTime());
  for (const auto& [name, value] : parameters.items()) {
    if (value.is_string()) values.set(name, value.get<std::string>());
    if (value.is_number_float()) values.set(name, value.get<double>());
    if (value.is_number_integer() || value.is_boolean()) values.set(name, value.get<long long>());
  }
}

Json columnValue(const soci::row& row, std::size_t column) {
  if (row.get_indicator(column) == soci::i_null) return nullptr;
  switch (row.get_properties(column).get_data_type()) {
    case soci::dt_integer:
      return row.get<int>(column);
    case soci::dt_long_long:
      return row.get<long long>(column);
    case soci::dt_unsigned_long_long:
      return row.get<unsigned long long>(column);
    case soci::dt_double:
      return row.get<double>(column);
    default:
      return row.get<std::string>(column);
  }
}

Json objectOf(const soci::row& row) {
  Json object;
  for (std::size_t i = 0; i < row.size(); ++i) object[row.get_properties(i).get_name()] = columnValue(row, i);
  return object;
}

}  // namespace

std::int64_t currentTime() { return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()); }

Database::Database(DatabaseLocation location) : location_(std::move(location)) {}
Database::~Database() = default;

Connection::Connection(Database& database) : database_(database) {
  {
    const std::lock_guard guard(database.idleMutex_);
    if (!database.idle_.empty()) {
      session_ = std::move(database.idle_.back());
      database.idle_.pop_back();
    }
  }
  if (session_ && session_->is_connected()) return;

  const bool sqlite = dialect() == Dialect::sqlite;
  try {
    session_ =
        std::make_unique<soci::session>(sqlite ? *factory_sqlite3() : *factory_mysql(), database.location_.connection);
  } catch (const soci::soci_error& error) {
    throw DatabaseError("The database cannot be opened: " + error.get_error_message());
  }
  execute(sqlite ? "sqlite.connect" : "mysql.connect");
}

Connection::~Connection() {
  // Closing a connection that failed also ends whatever transaction it was in.
  if (failed_) return;
  const std::lock_guard guard(database_.idleMutex_);
  database_.idle_.push_back(std::move(session_));
}

const std::string& Connection::namedQuery(std::string_view name) {
  static const auto queries = loadQueries();
  return queries.at(std::string(name));
}

void Connection::run(std::string_view sql, const Json& parameters, const Reader& reader) try {
  for (const auto& text : split(withoutComments(sql), ";")) {
    if (boost::trim_copy(text).empty()) continue;
    soci::values values;
    addParameters(values, parameters);
    soci::statement statement(*session_);
    statement.exchange(soci::use(values));
    if (reader.bindColumns) reader.bindColumns(statement);
    statement.alloc();
    statement.prepare(text);
    statement.define_and_bind();
    for (bool more = statement.execute(true); more && reader.takeRow; more = statement.fetch()) reader.takeRow();
  }
} catch (const soci::soci_error& error) {
  failed_ = true;
  throw DatabaseError("The database refused a statement: " + error.get_error_message());
}

void Connection::script(std::string_view sql) { run(sql, Json::object(), {}); }

Json Connection::rows(std::string_view query, const Json& parameters) {
  soci::row row;
  auto found = Json::array();
  run(namedQuery(query), parameters,
      {[&](soci::statement& statement) { statement.exchange(soci::into(row)); },
       [&] { found.push_back(objectOf(row)); }});
  return found;
}

std::optional<Json> Connection::row(std::string_view query, const Json& parameters) {
  auto found = rows(query, parameters);
  if (found.empty()) return std::nullopt;
  return std::optional<Json>(std::in_place, std::move(found[0]));
}

void Connection::execute(std::string_view query, const Json& parameters) { run(namedQuery(query), parameters, {}); }

Id Connection::insert(std::string_view query, const Json& parameters) {
  execute(query, parameters);
  long long id = 0;
  session_->get_last_insert_id("", id);
  return id;
}

Transaction::Transaction(Connection& connection) : connection_(connection), turn_(connection.database_.writing_) {
  connection.execute(connection.dialect() == Dialect::sqlite ? "sqlite.begin" : "mysql.begin");
}

Transaction::~Transaction() {
  try {
    if (open_) connection_.execute("rollback");
  } catch (...) {
    connection_.failed_ = true;
  }
}

void Transaction::commit() {
  connection_.execute("commit");
  open_ = false;
}

}  // namespace pagecl::site
